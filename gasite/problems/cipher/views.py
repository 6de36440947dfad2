from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from evolution import InputError
from evolution.problems.cipher import MAX_TEXT_LENGTH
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
    text = request.POST.get("text", "")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"The text can be at most {MAX_TEXT_LENGTH:,} characters long, and this has {len(text):,}.")
    return JsonResponse({"ciphertext": scramble(text, new_seed())})
