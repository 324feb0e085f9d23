"""A small application with fields, a template and documents."""

RENDERED = {
    "models.py": """
        class Invoice:
            net_amount: int

            def discount(self):
                return self.net_amount // 10


        class Address:
            street: str
    """,
    "views.py": """
        from django.shortcuts import render

        from models import Invoice


        def invoice_page(request, invoice: Invoice):
            invoice.net_amount = 5
            return render(request, "invoice.html", {"invoice": invoice})
    """,
    "export.py": "from views import invoice_page\n\n\ndef row(thing):\n    return thing.net_amount, invoice_page\n",
    "templates/invoice.html": """
        {% if invoice %}
        <p>{{ invoice.discount }} of {{ invoice.net_amount }}</p>
        {% endif %}
    """,
    "config/report.yml": "report:\n  sort_by: net_amount\n  api_token: hunter2hunter2\n",
}
