from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from evolution.problems.cipher.samples import SAMPLES
from evolution.problems.cipher.text import scramble
from evolution.randomness import new_seed
from gasite.visitors.middleware import Request


@require_safe
def samples(request: Request) -> HttpResponse:
    return JsonResponse(SAMPLES)


@require_POST
def scrambled(request: Request) -> HttpResponse:
    """The posted `text` under a new key, which is thrown away."""
    return JsonResponse({"ciphertext": scramble(request.POST.get("text", ""), new_seed())})
