title: The d100 Rulebook
only_build_toc_files: true
exclude_patterns: [.*, docs, tests, widgets, publish]

html:
  use_multitoc_numbering: false
latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # The last of these loads the rest of Jupyter Book's list. Add yours as sphinx.extra_extensions.
    extensions: [myst_nb, jupyter_book, sphinx_external_toc, aeious_publish.extension]
    html_theme: aeious
    html_copy_source: false
    html_use_index: false
    html_permalinks_icon: "#"
    myst_heading_anchors: 3
    # Inline execution lets {eval} put a computed number in prose.
    nb_execution_mode: inline
    nb_eval_name_regex: ".+"
    nb_execution_timeout: 120
    nb_execution_show_tb: true
    nb_output_stderr: warn
    nb_remove_code_source: true
    # The site shows a calculator's own HTML, and not the stock widget embed.
    nb_mime_priority_overrides: [[html, text/html, 1]]
    nb_ipywidgets_js: {}
