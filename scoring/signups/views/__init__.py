"""The entry form's pages: for anybody, for whoever has a private link, and for the desk."""
