"""What all pages share: error pages, template tags and reading addresses."""
