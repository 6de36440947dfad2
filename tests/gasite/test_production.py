import os

from tests.support.site import Site, gasite

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}


def test_the_deployment_check_is_clean_behind_https():
    result = gasite("check", "--deploy", "--fail-level", "WARNING", env=os.environ | {"GASITE_HTTPS": "1"})
    assert result.returncode == 0, result.stderr


def test_forwarded_headers_are_ignored_by_default(site):
    response = site.visitor().get("/", headers=FORWARDED)
    assert "Secure" not in response.headers["Set-Cookie"]


def test_behind_a_trusted_proxy_https_is_required_and_recognised(tmp_path):
    with Site(tmp_path, GASITE_HTTPS="1", GASITE_TRUSTED_PROXY="127.0.0.1") as site:
        visitor = site.serve("--workers", 0).visitor()
        assert visitor.get("/").headers["Location"].startswith("https://")
        assert visitor.get("/healthz").status_code == 200
        response = visitor.get("/", headers=FORWARDED)
        assert all("Secure" in cookie for cookie in response.headers.get_list("Set-Cookie"))
        assert "max-age" in response.headers["Strict-Transport-Security"]


def test_pages_allow_nothing_inline_or_from_elsewhere(site):
    policy = site.visitor().get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
