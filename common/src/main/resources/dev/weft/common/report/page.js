"use strict";
const weft = (() => {
  const stored = JSON.parse(document.getElementById("weft-data").textContent);
  // Okabe and Ito's colours, which colour-blind readers can tell apart, and three more.
  const colours = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333", "#8c6d31", "#7b3294", "#999999"];
  const mostForSvg = 200000;
  const list = (value) => (value === undefined ? [] : [].concat(value));

  function number(value) {
    if (typeof value !== "number") return String(value);
    const size = Math.abs(value);
    if (size !== 0 && (size < 1e-3 || size >= 1e7)) return Number(value.toPrecision(4)).toExponential();
    return String(size >= 1e4 ? Math.round(value) : Number(value.toPrecision(4)));
  }

  function bytes(value) {
    const power = Math.max(0, Math.min(4, Math.floor(Math.log2(value) / 10 + 1e-9)));
    return number(value / 1024 ** power) + " " + ["B", "KiB", "MiB", "GiB", "TiB"][power];
  }

  function text(string) {
    const element = document.createElement("div");
    element.style.whiteSpace = "pre-wrap";
    element.textContent = string;
    return element;
  }

  function describe(item, xAxis) {
    if (item.data && item.data.tip !== undefined) return item.data.tip;
    const values = list(item.value);
    const where = item.name || (values.length > 1 ? (xAxis && xAxis.bytes ? bytes : number)(values[0]) : "");
    // ECharts gives a series without a name one that holds a NUL.
    const series = item.seriesName && !item.seriesName.includes("\0") ? item.seriesName + "\n" : "";
    return series + (where === "" ? "" : where + ": ") + number(values[values.length - 1]);
  }

  // ECharts reads a tooltip's template as HTML.
  function escapeTemplates(node) {
    if (node === null || typeof node !== "object") return;
    for (const tooltip of list(node.tooltip)) {
      if (typeof tooltip.formatter === "string") tooltip.formatter = echarts.format.encodeHTML(tooltip.formatter);
    }
    Object.values(node).forEach(escapeTemplates);
  }

  function draw(element, option) {
    escapeTemplates(option);
    for (const axis of [...list(option.xAxis), ...list(option.yAxis)]) {
      if (axis.type === "value" || axis.type === "log") {
        axis.axisLabel = { formatter: axis.bytes ? bytes : number, hideOverlap: true, ...axis.axisLabel };
      }
    }
    list(option.visualMap).forEach((map) => (map.formatter ??= map.calculable ? number : undefined));
    const formatter = (items) => text(list(items).map((item) => describe(item, list(option.xAxis)[0])).join("\n"));
    const isLarge = JSON.stringify(option).length > mostForSvg || list(option.series).some((one) => one.type === "custom");
    const chart = echarts.init(element, null, { renderer: isLarge ? "canvas" : "svg" });
    chart.setOption({ color: colours, animation: false, ...option, tooltip: { confine: true, formatter, ...option.tooltip } });
    new ResizeObserver(() => chart.resize()).observe(element);
    return chart;
  }

  stored.charts.forEach((option, index) => draw(document.getElementById("chart-" + index), option));
  return { data: stored.data, colours, draw, text, number, bytes };
})();
