from django.apps import AppConfig
from django.urls import register_converter
from django.utils.module_loading import autodiscover_modules

from campaign.converters import IdConverter


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
        # Importing an app's facts registers its kinds of journal entry.
        autodiscover_modules("facts")
