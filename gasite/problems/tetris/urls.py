from django.urls import path
from django.views.generic import RedirectView

from gasite.problems.tetris.views import duel, fame, moves, workshop
from gasite.strategies.views import manage, scoring

FROM_THE_WORKSHOP = {"read": workshop.posted_design}

urlpatterns = [
    path("why.json", moves.why, name="why"),
    path("shorten/<slug:pk>/", moves.shorten, name="shorten"),
    path("heuristics/", workshop.heuristics, name="heuristics"),
    path("workshop/", workshop.workshop, name="workshop"),
    path("workshop/draft.json", workshop.draft, name="draft"),
    path("workshop/score/", scoring.begin, FROM_THE_WORKSHOP, name="score"),
    path("workshop/save/", manage.save, FROM_THE_WORKSHOP, name="save"),
    path("workshop/add/", manage.add, FROM_THE_WORKSHOP, name="add"),
    path("workshop/steps/", workshop.steps, name="steps"),
    path("duel/", duel.duel, name="duel"),
    path("duel/frames.json", duel.frames, name="duel-frames"),
    path("race/", RedirectView.as_view(pattern_name="tetris:duel", query_string=True)),  # its earlier address
    path("hall-of-fame/", fame.hall_of_fame, name="fame"),
    path("hall-of-fame/measure/", fame.measure, name="fame-measure"),
]
