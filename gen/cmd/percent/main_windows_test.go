package main

import "testing"

func TestScriptsForWindows(t *testing.T) { runScripts(t, "testdata/script/windows") }
