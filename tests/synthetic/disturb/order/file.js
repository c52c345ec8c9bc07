window.hasRun = true
