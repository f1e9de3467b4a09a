from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        # Importing an app's facts registers its kinds of journal entry.
        autodiscover_modules("facts")
