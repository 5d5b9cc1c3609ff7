"""The Jinja2 templates, styles and labels, installed as `manual.templates`."""
