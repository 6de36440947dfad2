import stat

import psutil
import pytest
from django.core.management import call_command


def test_the_site_listens_on_loopback_only(site):
    listening = [each.laddr.ip for each in site.server.net_connections() if each.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]


def test_the_secret_key_is_generated_and_private(site, settings):
    key = site.folder / "data" / "secret-key"
    assert len(key.read_text()) >= 50
    assert key.read_text() != settings.SECRET_KEY
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert stat.S_IMODE(key.parent.stat().st_mode) == 0o700


def test_a_post_without_the_csrf_token_is_refused(site):
    assert site.visitor().post("/processes/", data={"problem": "tetris"}).status_code == 403


def test_errors_show_no_debugging_detail(site):
    response = site.visitor().get("/nowhere/")
    assert response.status_code == 404
    assert "There is nothing at this address" in response.text
    assert "URLconf" not in response.text


def test_another_host_name_is_refused(client):
    assert client.get("/healthz", headers={"host": "rebound.example"}).status_code == 400


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
