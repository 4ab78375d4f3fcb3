"""Documents as HTML, with the templates, styles and script that it takes."""
