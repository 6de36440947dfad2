"""An experiment's results as files. The browser makes the PNG from the SVG."""

import re

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gasite.charts.heat_map import HeatMap
from gasite.experiments.command import long_texts
from gasite.experiments.views.watch import charts, find
from gasite.pages.spreadsheets import attachment, csv_download
from gasite.visitors.meters import heavy
from gasite.visitors.middleware import Request

SHEET_MARGINS = 200  # pixels that chart.svg puts above and below its panels
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@require_safe
@never_cache
@heavy
def runs_csv(request: Request, pk: str) -> HttpResponse:
    experiment = find(pk)
    return csv_download(str(experiment), experiment.results.table())


@require_safe
@never_cache
@heavy
def setting_text(request: Request, pk: str, name: str) -> HttpResponse:
    """A file that the experiment's command reads."""
    if not (text := long_texts(find(pk).design).get(name)):
        raise Http404("This experiment's command reads no such file.")
    return HttpResponse(text, "text/plain; charset=utf-8", headers=attachment(name, "txt"))


@require_safe
@never_cache
@heavy
def chart_svg(request: Request, pk: str) -> HttpResponse:
    experiment = find(pk)
    sheets, height = [], 0
    for chart in [HeatMap(experiment.results)] if experiment.design.vary2 else charts(experiment):
        sheets.append({"chart": chart, "top": height})
        height += chart.height + SHEET_MARGINS
    context = {"experiment": experiment, "design": experiment.design, "sheets": sheets, "height": height}
    picture = NOT_XML.sub("", render_to_string("experiments/charts.svg", context))
    return HttpResponse(picture, "image/svg+xml; charset=utf-8", headers=attachment(str(experiment), "svg"))
