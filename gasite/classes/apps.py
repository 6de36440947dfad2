from django.apps import AppConfig


class ClassesConfig(AppConfig):
    name = "gasite.classes"

    def ready(self) -> None:
        from gasite.classes import signals  # noqa: F401
