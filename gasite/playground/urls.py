from django.urls import path

from gasite.playground import views

urlpatterns = [
    path("<problem:problem>/playground/frames.json", views.frames, name="playground-frames"),
    path("<problem:problem>/playground/save/", views.save, name="playground-save"),
    path("<problem:problem>/film.json", views.film, name="film"),
    path("processes/<slug:pk>/scene.json", views.scene, name="process-scene"),
]
