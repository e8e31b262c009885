"""Sphinx's settings for the site. ``build.py`` gathers the pages, and then calls Sphinx."""

project = html_title = "hogcourse"
author = "The hogcourse authors"
copyright = "2027, the hogcourse authors"

extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.mathjax",
    "sphinx.ext.napoleon",
    "sphinx-mathjax-offline",
]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # build.py has run the lessons
nb_render_markdown_format = "myst"
nb_merge_streams = True
# No kernel stands behind the site, so each explorer gives way to its still.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

# scikit-learn and Matplotlib add these methods to our classes, with links into their own manuals.
autodoc_default_options = {"exclude-members": "set, set_score_request, set_fit_request"}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
default_role = "code"
add_module_names = False
napoleon_use_ivar = True
napoleon_use_rtype = False

html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False, "navbar_persistent": []}
html_static_path = ["static"]
html_css_files = ["site.css"]
html_copy_source = False
