package basics

var ExportMover = exportMover
