from django.urls import path

from agents import api, playground

urlpatterns = [
    path("api/v1/runs/", api.RunList.as_view(), name="run-list"),
    path("api/v1/runs/<int:pk>/", api.RunDetail.as_view(), name="run-detail"),
    path("api/v1/runs/<int:pk>/trace/", api.RunTrace.as_view(), name="run-trace"),
    path("playground/pictures/<str:token>/", playground.serve_picture, name="playground-picture"),
]
