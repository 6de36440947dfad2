from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from gasite.visitors.middleware import Identity, Request


@require_safe
@never_cache
def recovery_link(request: Request) -> HttpResponse:
    link = request.build_absolute_uri(reverse("recover", args=[request.identity.key]))
    return render(request, "visitors/recovery_link.html", {"link": link})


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
