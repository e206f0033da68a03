# `make docs` builds this into site/. A warning, such as for a broken link, fails it.
site_name: DrivEngine
site_description: Traffic for games that drives the game's own physics cars
strict: true

nav:
  - Start:
      - index.md
      - glossary.md
      - troubleshooting.md
  - Add traffic:
      - hosting.md
      - frames.md
      - city.md
      - vehicles.md
      - street-life.md
      - saving.md
      - multiplayer.md
  - Gameplay:
      - gameplay.md
      - tasks.md
      - dispatch.md
      - signals.md
      - queries.md
      - driving.md
  - Roads:
      - maps.md
      - openstreetmap.md
      - opendrive.md
      - roads.md
      - editing.md
      - streaming.md
  - Engines:
      - sdk.md
      - c.md
      - cpp.md
      - csharp.md
      - unreal.md
      - godot.md
  - Tools:
      - demo.md
      - studio.md
      - cli.md
      - metrics.md
  - Reference:
      - reference.md
      - reference/simulation.md
      - reference/objects.md
      - reference/structs.md
      - reference/rows.md
      - reference/enums.md
      - reference/errors.md
      - reference/host.md
      - reference/roads.md
  - Project:
      - formats.md
      - measurements.md
      - architecture.md
      - contributing.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

hooks:
  - scripts/site/reference.py
  - scripts/site/repository.py

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.tabs]

extra_css: [site.css]

markdown_extensions:
  - sane_lists
  - toc:
      permalink: true
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format

plugins:
  - search
  - offline # the site opens from its folder, with no server
  - mkdocstrings:
      handlers:
        python:
          paths: [bridge, core, units]
          options:
            docstring_style: null
            members: false # reference.py lists them
            preload_modules: [drivengine_core, drivengine_units]
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
