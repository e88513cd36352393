package driving

var ExportVan = exportVan
