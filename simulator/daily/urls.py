app_name = "daily"

urlpatterns = []
