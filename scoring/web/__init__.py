"""What every app needs of HTTP: addresses, limits, strict input and clear errors."""
