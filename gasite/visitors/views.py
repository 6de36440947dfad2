from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from gasite.qr import qr_image
from gasite.visitors.middleware import COOKIE, Identity, Request


@require_safe
@never_cache
def recovery_link(request: Request) -> HttpResponse:
    return render(request, "visitors/recovery_link.html", {"link": _link(request)})


@require_http_methods(["GET", "POST"])
@never_cache
def forget(request: Request) -> HttpResponse:
    """Leave a shared computer to the next person. The work stays on the server, for the recovery link to open."""
    if request.method == "GET":
        return render(request, "visitors/forget.html", {"link": (link := _link(request)), "qr": qr_image(link)})
    rotate_token(request)  # so that a form in a tab left open can't be sent
    messages.success(request, "This computer has forgotten you. It is ready for the next person.")
    response = redirect("home")
    response.delete_cookie(COOKIE)
    response.delete_cookie(settings.SESSION_COOKIE_NAME)
    return response


@require_http_methods(["GET", "POST"])
@never_cache
def recover(request: Request, key: str) -> HttpResponse:
    """Opening the link only asks. Otherwise a link from a stranger could quietly collect this browser's work."""
    found, current = Identity(key, request.identity.address), request.identity.visitor
    if found.visitor is None:
        raise Http404("No saved work goes with this recovery link. Check that you copied all of it.")
    if current == found.visitor:
        return redirect("processes")
    if request.method == "GET":
        return render(request, "visitors/recover.html", {"has_work": current is not None})
    if current:
        found.visitor.absorb(current)
    request.identity = found
    found.save()
    messages.success(request, "Your saved work is now in this browser too.")
    return redirect("processes")


def _link(request: Request) -> str:
    return request.build_absolute_uri(reverse("recover", args=[request.identity.key]))
