app_name = "arena"

urlpatterns = []
