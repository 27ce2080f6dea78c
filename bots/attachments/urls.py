from django.urls import path

from bots.attachments.views import attachment_file

urlpatterns = [path("files/<int:pk>/", attachment_file, name="attachment")]
