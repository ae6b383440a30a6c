// Turns a Chart (see Chart.java) into ECharts' options, and those into SVG.

// What ECharts expects of its host. It puts itself in exports, and animates nothing.
var exports = {};
var module = {};
function setTimeout() {}
function clearTimeout() {}

// After Okabe and Ito's colours, which colour-blind readers can tell apart. The first is the baseline's.
var COLOURS = ['#59636e', '#0072b2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#7f5fc4', '#b5a800'];
// The parts of a stack must not be taken for variants.
var PART_COLOURS = ['#44546a', '#a63d57', '#dd8fa3', '#8a6bbe', '#c9b458', '#8fb8a8', '#b08968', '#6c9bc4', '#d0d7de'];
var SYMBOLS = ['emptyCircle', 'circle', 'diamond', 'rect', 'triangle'];
var WIDE = 860;
var INK = '#1f2328';
var FAINT = '#59636e';
var FONT = 'Helvetica, Arial, sans-serif';

// This ECharts writes text into SVG unescaped, so markup travels through it as private-use characters.
var STAND_INS = {'<': '\uE000', '>': '\uE001', '&': '\uE002'};
var ENTITIES = {'\uE000': '&lt;', '\uE001': '&gt;', '\uE002': '&amp;'};

function render(json, name) {
  var chart = JSON.parse(json.replace(/[<>&]/g, function (c) { return STAND_INS[c]; }));
  var layout = chart.kind === 'INTERVALS' ? intervals(chart) : chart.kind === 'STACKS' ? stacks(chart) : curves(chart);
  var option = layout.option;
  option.animation = false;
  option.backgroundColor = '#fff';
  option.textStyle = {fontFamily: FONT, color: FAINT};
  option.title = {
    text: chart.title, subtext: chart.subtitle, left: 0, top: 0, itemGap: 5,
    textStyle: {fontSize: 14, color: INK, width: layout.width - 10, overflow: 'truncate'},
    subtextStyle: {fontSize: 12, color: FAINT, width: layout.width - 10, overflow: 'truncate'}
  };
  var drawing = exports.init(null, null, {renderer: 'svg', ssr: true, width: layout.width, height: layout.height});
  drawing.setOption(option);
  var svg = drawing.renderToSVGString();
  drawing.dispose();
  // ECharts numbers its ids by how many charts it has drawn. Named after the data, they are the same every time.
  return svg.replace(' id="0"', '').replace(/(id="|url\(#)zr\d+-/g, '$1' + name + '-').replace(/[\uE000-\uE002]/g, function (c) { return ENTITIES[c]; });
}

function colour(series) {
  return COLOURS[series.colour % COLOURS.length];
}

function shortNumber(value) {
  var size = Math.abs(value);
  var scaled = size >= 1e6 ? [1e6, 'M'] : size >= 1e3 ? [1e3, 'k'] : [1, ''];
  return Number((value / scaled[0]).toPrecision(6)) + scaled[1];
}

function signedPercent(value) {
  return (value > 0 ? '+' : value < 0 ? '\u2212' : '') + shortNumber(Math.abs(value)) + '%';
}

function valueAxis(name, format, gap) {
  return {
    type: 'value', name: name, nameLocation: 'middle', nameGap: gap,
    axisLine: {show: false, onZero: false}, axisTick: {show: false},
    axisLabel: {formatter: format}, splitLine: {lineStyle: {color: '#e8ebef'}}
  };
}

function labelAxis(chart) {
  return {
    type: 'category', data: chart.labels, name: chart.placeAxis, nameLocation: 'middle', nameGap: 28,
    axisLine: {onZero: false, lineStyle: {color: '#afb8c1'}}, axisTick: {show: false},
    axisLabel: {color: FAINT, width: 150, overflow: 'truncate'}, nameTextStyle: {color: FAINT}
  };
}

function rowAxis(chart) {
  var axis = labelAxis(chart);
  axis.inverse = true;
  axis.axisLine.show = false;
  axis.axisLabel.color = INK;
  axis.axisLabel.interval = 0;
  return axis;
}

// The legend, and how much height it needs once it has wrapped.
function legend(chart, width) {
  var names = chart.series.map(function (series) { return series.name; });
  var length = names.reduce(function (sum, name) { return sum + 44 + 6.5 * name.length; }, 0);
  return {
    option: {data: names, bottom: 0, itemWidth: 20, itemHeight: 9, itemGap: 12, textStyle: {color: INK}},
    height: 10 + 22 * Math.ceil(length / (width - 40))
  };
}

// The marks of one series, and its whiskers. pair(place, value) puts the two in the order x, y.
function marksAndWhiskers(series, pair, cap) {
  var whiskers = [];
  series.marks.forEach(function (mark) {
    if (mark.low < mark.high) {
      [mark.low, mark.high].forEach(function (end) {
        whiskers.push(pair(mark.place - cap, end), pair(mark.place + cap, end), pair(mark.place, end));
      });
      whiskers.splice(whiskers.length - 3, 0, pair(mark.place, mark.high));
      whiskers.push(pair(mark.place, '-'));
    }
  });
  return [
    {
      type: 'line', name: series.name, clip: false, color: colour(series), lineStyle: {width: 1.8},
      symbol: SYMBOLS[series.colour % SYMBOLS.length], symbolSize: 7, showAllSymbol: true,
      data: series.marks.map(function (mark) { return pair(mark.place, mark.value); })
    },
    {type: 'line', clip: false, color: colour(series), lineStyle: {width: 1.2}, symbol: 'none', data: whiskers}
  ];
}

// Zero, and the band within which a change counts as none. Its points keep the band inside the scale.
function zeroBand(chart, axis, pair) {
  function at(value) {
    var edge = {};
    edge[axis] = value;
    return edge;
  }
  return {
    type: 'line', clip: false, symbol: 'none', lineStyle: {opacity: 0}, z: 1,
    data: [pair(0, -chart.tolerance), pair(0, chart.tolerance)],
    markArea: {itemStyle: {color: '#8c959f', opacity: 0.18}, data: [[at(-chart.tolerance), at(chart.tolerance)]]},
    markLine: {symbol: 'none', label: {show: false}, lineStyle: {color: FAINT, type: 'solid'}, data: [at(0)], z: 1}
  };
}

// Marks lie on a hidden axis of numbers, so that those of several series can stand side by side at one label.
function hiddenAxis(chart) {
  return {type: 'value', show: false, min: -0.5, max: chart.labels.length - 0.5};
}

function curves(chart) {
  var width = 520;
  var changes = chart.kind === 'CHANGE_CURVES';
  var labelled = chart.labels.length > 0;
  var key = legend(chart, width);
  var step = changes ? Math.min(chart.labels.length * 0.014, 0.7 / chart.series.length) : 0;
  var series = changes ? [zeroBand(chart, 'yAxis', function (x, y) { return [x, y]; })] : [];
  chart.series.forEach(function (each, i) {
    var shift = (i - (chart.series.length - 1) / 2) * step;
    var drawn = marksAndWhiskers(each, function (x, y) { return [x + shift, y]; }, chart.labels.length * 0.006);
    drawn[0].showSymbol = labelled;
    series = series.concat(drawn);
  });
  var yAxis = valueAxis(chart.valueAxis, changes ? signedPercent : shortNumber, 46);
  yAxis.type = chart.kind === 'LOG_CURVES' ? 'log' : 'value';
  var names = labelAxis(chart);
  names.position = 'bottom';
  return {
    width: width, height: 310 + key.height,
    option: {
      legend: key.option, series: series, yAxis: yAxis,
      grid: {left: 66, right: 16, top: 56, bottom: 46 + key.height},
      xAxis: labelled ? [hiddenAxis(chart), names] : valueAxis(chart.placeAxis, shortNumber, 28)
    }
  };
}

function intervals(chart) {
  function pair(row, value) { return [value, row]; }
  var series = [zeroBand(chart, 'xAxis', pair)];
  chart.series.forEach(function (each) {
    var drawn = marksAndWhiskers(each, pair, 0.14);
    drawn[0].symbolSize = 10;
    drawn[1].lineStyle.width = 2;
    series = series.concat(drawn);
  });
  var rows = hiddenAxis(chart);
  var names = rowAxis(chart);
  rows.inverse = true;
  names.position = 'left';
  return {
    width: WIDE, height: 104 + 32 * chart.labels.length,
    option: {
      series: series, grid: {left: 130, right: 30, top: 52, bottom: 50},
      xAxis: valueAxis(chart.valueAxis, signedPercent, 28), yAxis: [rows, names]
    }
  };
}

function stacks(chart) {
  var key = legend(chart, WIDE);
  return {
    width: WIDE, height: 100 + 30 * chart.labels.length + key.height,
    option: {
      legend: key.option, grid: {left: 130, right: 30, top: 52, bottom: 46 + key.height},
      xAxis: valueAxis(chart.valueAxis, shortNumber, 28), yAxis: rowAxis(chart),
      series: chart.series.map(function (each) {
        return {
          type: 'bar', stack: 'all', name: each.name, clip: false, barWidth: 20,
          color: PART_COLOURS[each.colour % PART_COLOURS.length], itemStyle: {borderColor: '#fff', borderWidth: 0.5},
          data: each.marks.map(function (mark) { return [mark.value, mark.place]; })
        };
      })
    }
  };
}
