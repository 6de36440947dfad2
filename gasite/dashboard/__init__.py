"""The staff pages at /admin/: a live overview, and Django's admin for searching and acting."""
