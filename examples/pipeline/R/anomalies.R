# Prints how far each site lies from the mean of all sites: Rscript R/anomalies.R out/means.csv

anomalies <- function(means) {
  data.frame(site = means$site, anomaly = means$mean - mean(means$mean))
}

print(anomalies(read.csv(commandArgs(trailingOnly = TRUE)[[1]])))
