"""The page in headless Chromium. `make test-page` runs these."""
