app_name = "sol"

urlpatterns = []
