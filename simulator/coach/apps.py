from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "simulator.coach"

    def ready(self) -> None:
        from scoring.history.index import checking_practice
        from simulator.coach.models import is_a_drill

        checking_practice.connect(is_a_drill)
