from django.contrib import admin
from django.urls import path

from tickets.admin.paste import views

guard = admin.site.admin_view

urlpatterns = [
    path("", guard(views.box), name="paste"),
    path("<int:pk>/", guard(views.box), name="paste-group"),
    path("<int:pk>/results/", guard(views.results), name="paste-results"),
    path("<int:pk>/act/", guard(views.act), name="paste-act"),
]
