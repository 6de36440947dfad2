from django.urls import include, path

from gasite.experiments.views import downloads, manage, start, watch

experiment_patterns = [
    path("", watch.experiment_page, name="experiment"),
    path("update/", watch.update, name="experiment-update"),
    path("runs/", watch.runs, name="experiment-runs"),
    path("runs.csv", downloads.runs_csv, name="experiment-csv"),
    path("chart.svg", downloads.chart_svg, name="experiment-svg"),
    path("<slug:name>.txt", downloads.setting_text, name="experiment-text"),
    path("open/", manage.open_run, name="experiment-open"),
    path("cancel/", manage.cancel, name="experiment-cancel"),
    path("continue/", manage.resume, name="experiment-continue"),
    path("again/", manage.again, name="experiment-again"),
    path("rename/", manage.rename, name="experiment-rename"),
    path("delete/", manage.delete, name="experiment-delete"),
]

urlpatterns = [
    path("", start.experiments, name="experiments"),
    path("form/", start.form_for_link, name="experiment-form"),
    path("estimate/", start.estimate, name="experiment-estimate"),
    path("questions/<slug:name>/", start.question, name="experiment-question"),
    path("<slug:pk>/", include(experiment_patterns)),
]
