import unittest

from pipeline.means import read_rows, site_means


class MeansTest(unittest.TestCase):
    def test_agrees_with_the_oracle(self):
        means = site_means(read_rows("data/readings.csv"))
        oracle = read_rows("oracles/means.csv")
        self.assertEqual(list(means), [row["site"] for row in oracle])
        for row in oracle:
            self.assertAlmostEqual(means[row["site"]], float(row["mean"]))
