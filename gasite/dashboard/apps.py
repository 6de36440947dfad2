from django.apps import AppConfig
from django.contrib.admin import apps as admin


class DashboardConfig(AppConfig):
    name = "gasite.dashboard"
    default = True


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "gasite.dashboard.site.DashboardSite"
