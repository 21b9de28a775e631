"""Draws a MapView as SVG text. Nothing drawn depends on anything else but the options.

    drawing.draw_map      one `<svg>` element: a file as it stands, or to put inline
    options               how it is to be drawn
    windows               an atlas's pages, and no more of a view than one of them shows
    geometry.sheet        the viewBox, and where each hex is in it
    samples               icons, swatches and blank hexes

Lettering is drawn as outlines and nothing needs CSS, so a map looks the same in a browser, in WeasyPrint
(inline or in `<img>`) and in resvg. With a `frame` the SVG has a width and height in mm, no larger than it.

A `layered` map is for the sites. With no script or CSS it shows today. Its switchable parts have classes:

    map-badges, map-regions, map-factions, map-numbers, map-labels, map-marks, map-track, map-party    shown
    map-danger, map-knowledge    the GM's shading by badge, and veil over what the players have not seen:
                                 hidden by a `display="none"` attribute, which `display: inline` overrides

What has not always been as it is today is in groups with `data-since` and perhaps `data-until`. To
show the map after session N (0 is the start), set each such group's `display` attribute to `inline` where
since <= N < until, and to `none` elsewhere.
"""
