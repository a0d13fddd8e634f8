# Draws lines of "LABEL, M3, M0, ARM7" gains as an SVG of bars on a logarithmic scale. A line with no
# gains starts the next panel, and is its title.
BEGIN {
    FS = "\t"
    split("Cortex-M3,Cortex-M0,ARM7TDMI", core, ",")
    split("#1f5fa8,#e08a1e,#5a9e6f", colour, ",")
    PANEL = 480; TOP = 92; ROW = 44; BAR = 11
    EVEN = 310     # where in a panel a gain of 1 lies
    DOUBLING = 42
}

function x_of(gain) {
    return left + EVEN + DOUBLING * log(gain) / log(2)
}

function label(x, y, anchor, text, style) {
    printf "<text x='%.1f' y='%d' text-anchor='%s'%s>%s</text>\n", x, y, anchor, style, text
}

function box(x, y, width, height, fill) {
    printf "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>\n", x, y, width, height, fill
}

function bar(y, gain, fill,    x, even) {
    x = x_of(gain)
    even = x_of(1)
    box(x < even ? x : even, y, x < even ? even - x : x - even, BAR, fill)
    label((x < even ? even : x) + 4, y + BAR - 1, "start", sprintf("%.2f", gain),
          " font-size='11'" (gain < 0.995 ? " fill='#c01818'" : ""))
}

function draw_panel(panel,    gain, row, field, i, y) {
    left = (panel - 1) * PANEL
    label(x_of(1), TOP - 16, "middle", title[panel], " font-size='14' font-weight='bold'")
    for (gain = 0.25; gain <= 8; gain *= 2) {
        box(x_of(gain), TOP - 6, 1, rows[panel] * ROW + 4, gain == 1 ? "#000" : "#e4e4e4")
        label(x_of(gain), TOP + rows[panel] * ROW + 14, "middle", gain "×", " font-size='11'")
    }
    for (row = 1; row <= rows[panel]; row++) {
        split(line[panel, row], field)
        y = TOP + (row - 1) * ROW
        label(left + 12, y + 22, "start", field[1])
        for (i = 1; i <= 3; i++) {
            bar(y + (i - 1) * (BAR + 1), field[i + 1], colour[i])
        }
    }
}

NF == 1 {
    title[++panels] = $1
    next
}

{
    line[panels, ++rows[panels]] = $0
    most = rows[panels] > most ? rows[panels] : most
}

END {
    width = panels * PANEL
    height = TOP + most * ROW + 26
    printf "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d'", width, height, width
    print " font-family='sans-serif' font-size='13'>"
    box(0, 0, width, height, "#fff")
    label(width / 2, 22, "middle", "How many times better keel is than the best peer; below 1 is a loss", " font-size='15'")
    for (i = 1; i <= 3; i++) {
        box(width / 2 - 270 + 110 * i, 35, BAR, BAR, colour[i])
        label(width / 2 - 254 + 110 * i, 45, "start", core[i])
    }
    for (panel = 1; panel <= panels; panel++) {
        draw_panel(panel)
    }
    print "</svg>"
}
