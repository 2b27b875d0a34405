//go:build linux

package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A column makes one number of the runs of a measure.
type column struct {
	title, measure string
	value          func([]figures) float64
	show           func(float64) string
	moreIsBetter   bool
}

var (
	coldTime   = column{title: "Cold", measure: cold, value: median(seconds), show: showTime}
	coldMemory = column{title: "Memory, cold", measure: cold, value: median(peakBytes), show: showBytes}
	editTime   = column{title: "One edit", measure: edit, value: median(seconds), show: showTime}
	packedSize = column{title: "Under zstd", measure: size, value: median(packedBytes), show: showBytes}
	queryTime  = column{title: "One query", measure: latency, value: median(seconds), show: showTime}

	timeColumns = []column{
		coldTime,
		{title: "Warm", measure: warm, value: median(seconds), show: showTime},
		{title: "Unchanged", measure: unchanged, value: median(seconds), show: showTime},
		editTime,
		{title: "Database", measure: size, value: median(diskBytes), show: showBytes},
		packedSize,
	}
	memoryColumns = []column{
		coldMemory,
		{title: "Memory, warm", measure: warm, value: median(peakBytes), show: showBytes},
		{title: "Memory, unchanged", measure: unchanged, value: median(peakBytes), show: showBytes},
		{title: "Memory, one edit", measure: edit, value: median(peakBytes), show: showBytes},
	}
	answerColumns = []column{
		queryTime,
		{title: "Precision", measure: accuracy, value: rightBeside(wrongCallers), show: showShare, moreIsBetter: true},
		{title: "Recall", measure: accuracy, value: rightBeside(missedCallers), show: showShare, moreIsBetter: true},
		{title: "Wholly right", measure: accuracy, value: whollyRight, show: showShare, moreIsBetter: true},
		{title: "Tokens, median", measure: accuracy, value: median(tokens), show: showCount},
		{title: "Tokens, mean", measure: accuracy, value: mean(tokens), show: showCount},
	}
)

func (c column) better(a, b float64) bool {
	return c.show(a) != c.show(b) && (a > b) == c.moreIsBetter
}

func median(name string) func([]figures) float64 {
	return func(runs []figures) float64 {
		var values []float64
		for _, run := range runs {
			values = append(values, run[name])
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
}

func mean(name string) func([]figures) float64 {
	return func(runs []figures) (sum float64) {
		for _, run := range runs {
			sum += run[name]
		}
		return sum / float64(len(runs))
	}
}

func rightBeside(mistakes string) func([]figures) float64 {
	return func(runs []figures) float64 {
		right := mean(rightCallers)(runs)
		if right == 0 {
			return 0
		}
		return right / (right + mean(mistakes)(runs))
	}
}

func whollyRight(runs []figures) float64 {
	flawless := slices.DeleteFunc(slices.Clone(runs), func(run figures) bool { return run[wrongCallers]+run[missedCallers] > 0 })
	return float64(len(flawless)) / float64(len(runs))
}

func showTime(s float64) string {
	if s < 1 {
		return showNumber(s*1000) + " ms"
	}
	return showNumber(s) + " s"
}

func showBytes(n float64) string { return showNumber(n/1e6) + " MB" }
func showShare(n float64) string { return fmt.Sprintf("%.3f", n) }
func showCount(n float64) string { return fmt.Sprintf("%.0f", n) }

// showNumber keeps three digits, at most two of them after the point.
func showNumber(n float64) string {
	return strconv.FormatFloat(n, 'f', 2-int(min(max(math.Log10(n), 0), 2)), 64)
}
