"""The files that Python's frameworks find by their place."""

# By the library that is imported: the files that it runs, and those that it also reads names from.
CONVENTIONS = {
    "django": (
        r"(?:models|admin|urls|signals|checks|translation|search_indexes|wagtail_hooks|cms_\w+)(?:\.py|/__init__\.py)$"
        r"|templatetags/|tasks\.py$",
        r"apps\.py$|management/commands/|settings(?:_\w+)?(?:\.py$|/)|[a-z]{2,3}(?:_\w+)?/formats\.py$",
    ),
    "celery": (r"tasks(?:\.py|/__init__\.py)$|celery\.py$", r"celeryconfig\.py$"),
    "alembic": (r"env\.py$", r"versions/"),
    "scrapy": (r"settings\.py$", r"spiders/"),
    "airflow": (r"dags/", r"plugins/"),
    "streamlit": (r"pages/|streamlit_app\.py$", ""),
    "dash": (r"pages/", r"pages/"),
    "ansible": ("", r"(?:library|\w*plugins|module_utils)/"),
    "odoo": (r"__init__\.py$|__manifest__\.py$", ""),
}
