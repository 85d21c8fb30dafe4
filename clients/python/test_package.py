"""Tests the installed package. scripts/check-python runs this in a fresh venv, beside a copy of examples/."""

import doctest
import itertools
import os
import pickle
import signal
import tempfile
import unittest
import warnings
from pathlib import Path

import geopandas
import networkx
import numpy as np
import pandas
import rasterio
import rasterio.windows
import rioxarray
import shapely.geometry
import xarray

import gridstamp

VALLEY, PARCELS = "examples/valley.tif", "examples/parcels.geojson"
FLAT = {"stamp": "rect:90x150m", "score": "std", "top": 3}


def load_tests(loader, tests, pattern):
    tests.addTest(doctest.DocFileSuite("python.md", module_relative=False))
    return tests


def least_pair(cells):
    cells = np.ma.masked_invalid(cells.astype(float))
    return (cells[:, 1:] + cells[:, :-1]).min()


class Grids(unittest.TestCase):
    def test_arrays_of_every_type_and_order(self):
        rng = np.random.default_rng(1)
        for kind in ("?", "u1", "i1", ">i2", "u2", "i4", "u4", "i8", "u8", "f2", ">f4", "f8"):
            cells = rng.integers(1, 100, (600, 90)).astype(kind)
            for grid in (cells, cells.T, cells[::-2, ::3], np.ma.masked_array(cells, rng.random(cells.shape) < 0.6)):
                self.assertEqual(gridstamp.place(grid, stamp="##", turn="none").cost, least_pair(grid), kind)

    def test_whole_numbers_stay_exact_under_a_mask(self):
        cells = np.ma.masked_array([[0, 2**60 + 1, 2**60 + 3]], [[True, False, False]])
        self.assertEqual(gridstamp.place(cells, stamp="#").cost, 2**60 + 1)

    def test_bands_and_lists(self):
        self.assertEqual(gridstamp.place(np.arange(12).reshape(2, 2, 3), stamp="#", band=2).cost, 6)
        self.assertEqual(gridstamp.place([[None, 4], [3.5, 9]], stamp=["#", [[1, 1]]]).cost, 3.5)
        self.assertEqual(gridstamp.place([np.ma.masked_equal([1, 2, 3], 1)], stamp=[np.True_, np.True_]).cost, 5)

    def test_the_key_board_takes_rows_or_text(self):
        for board in ([[4, 9, 1, 7]], "4 9 1 7"):
            self.assertEqual(gridstamp.place(board=board, stamp=["#.#/", "###/"]).cost, 5)

    def test_every_form_of_a_raster_gives_the_files_answer(self):
        want = gridstamp.place(Path(VALLEY), within=PARCELS, **FLAT).placements
        labelled = rioxarray.open_rasterio(VALLEY)
        with rasterio.open(VALLEY) as file, rasterio.MemoryFile(Path(VALLEY).read_bytes()) as memory:
            for raster in (
                file, rasterio.band(file, 1), memory.open(), labelled, rioxarray.open_rasterio(VALLEY, masked=True),
                labelled[0].transpose("x", "y"), labelled.sortby("y"),
            ):
                got = gridstamp.place(raster, within=PARCELS, **FLAT).placements
                self.assertEqual([(site.x, site.y, site.cost) for site in got], [(s.x, s.y, s.cost) for s in want])

    def test_arrays_are_indexed_as_the_grid_is(self):
        rng = np.random.default_rng(2)
        stamp = np.array([[1, 2, 0], [0, 3, 1]])
        for dims, y_step, x_step in itertools.product((("y", "x"), ("x", "y")), (30, -30), (30, -30)):
            cells, tax = rng.integers(0, 1000, (2, 9, 9))
            mask = rng.random((9, 9)) < 0.1
            grid = xarray.DataArray(cells, {"y": y_step * np.arange(9), "x": x_step * np.arange(9)}, dims)
            allowed = [
                (cells[row:row + 2, col:col + 3] * stamp).sum() for row in range(8) for col in range(7)
                if not (mask | (tax > 900))[row:row + 2, col:col + 3][stamp > 0].any()
            ]
            for form in (np.array, lambda array: grid.copy(data=array).T, lambda array: xarray.DataArray(array, dims=dims).T):
                sites = gridstamp.place(
                    grid, stamp=stamp, turn="none", exclude=form(mask), layer={"tax": form(tax)}, require="max(tax) <= 900"
                )
                (site,), (feature,) = sites.placements, sites.__geo_interface__["features"]
                below = sum(cells[site.row + down, site.col + across] * amount for down, across, amount in sites.stamps[0])
                self.assertEqual((sites.cost, below), (min(allowed), min(allowed)))
                self.assertEqual((site.x, site.y), (grid[site.row, site.col].x, grid[site.row, site.col].y))
                self.assertEqual((feature["properties"]["row"], feature["properties"]["col"]), (site.row, site.col))

    def test_the_attributes_of_a_data_array(self):
        def labelled(cells, **notes):
            return xarray.DataArray(cells, {"y": [2, 1, 0], "x": [0, 1, 2]}, attrs={"crs": 32613, **notes})

        packed = labelled(np.int16([[-99, 4, 6]] * 3), scale_factor=0.5, add_offset=1)
        self.assertEqual(gridstamp.place(packed, stamp="#", nodata=-99).cost, 3)
        self.assertEqual(gridstamp.place(packed, stamp="#", exclude=packed.copy(data=packed.values < 0)).cost, 3)
        self.assertEqual(gridstamp.place(labelled(np.float32([[-0.1, 4, 6]] * 3), _FillValue=-0.1), stamp="#").cost, 4)
        in_feet = labelled(np.array([[0, 1, 2]] * 3) / 0.3048, units="ft")
        self.assertAlmostEqual(gridstamp.place(in_feet, stamp="#", score="max(slope(grid))").cost, 45, places=3)
        in_kilometres = labelled(np.ones((3, 3)))
        in_kilometres.x.attrs["units"] = in_kilometres.y.attrs["units"] = "km"
        self.assertEqual(gridstamp.place(in_kilometres, stamp="rect:2km").cost, 4)

    def test_a_window_and_an_overview(self):
        whole, window = gridstamp.place(VALLEY, stamp="rect:90m").placements[0], rasterio.windows.Window(10, 40, 30, 20)
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "copy.tif")
            copy.write_bytes(Path(VALLEY).read_bytes())
            with rasterio.open(copy, "r+") as file:
                cells, transform = file.read(window=window, masked=True), file.window_transform(window)
                part = gridstamp.place(cells, transform=transform, crs=file.crs, stamp="rect:90m").placements[0]
                file.build_overviews([2])
            with rasterio.open(copy, overview_level=0) as overview:
                self.assertEqual(gridstamp.place(overview, stamp="#").rows, 50)
        self.assertEqual((part.x, part.y, part.row, part.col), (whole.x, whole.y, whole.row - 40, whole.col - 10))

    def test_what_could_pass_for_another_problem_is_refused(self):
        south_up = xarray.DataArray(np.eye(2), {"y": [0, 1], "x": [0, 1]})
        for option, grid, options in (
            ("band", np.ones((4, 4, 3)), {}),
            ("exclude", np.ones((2, 2)), {"exclude": south_up}),
            ("layer['a']", np.ones((2, 2)), {"layer": {"a": np.ones((2, 2, 2))}}),
            ("within", VALLEY, {"within": []}),
            ("rect:3x5", VALLEY, {"stamp": (3, 5)}),
            (".#./###", VALLEY, {"stamp": [".#.", "###"]}),
        ):
            with self.assertRaises(gridstamp.Refusal) as raised:
                gridstamp.place(grid, **{"stamp": "#", **options})
            self.assertIn(option, str(raised.exception))

    def test_uneven_coordinates_are_refused(self):
        with self.assertRaisesRegex(ValueError, "no even step"):
            gridstamp.place(xarray.DataArray(np.ones((2, 3)), coords={"y": [0, 1], "x": [0, 1, 5]}), stamp="#")

    def test_shapes_in_any_crs(self):
        parcels = geopandas.read_file(PARCELS)
        want = gridstamp.place(VALLEY, exclude=PARCELS, **FLAT)
        for shapes in (parcels, parcels.to_crs(5070), parcels.to_crs(32613).geometry, list(parcels.geometry), [parcels]):
            self.assertEqual(gridstamp.place(VALLEY, exclude=shapes, **FLAT), want)
        inside = gridstamp.place(VALLEY, within=parcels.geometry[0], **FLAT)
        for site in inside.__geo_interface__["features"]:
            self.assertTrue(parcels.to_crs(inside.crs).geometry[0].buffer(1).contains(shapely.geometry.shape(site["geometry"])))

    def test_a_mask_as_an_array(self):
        self.assertEqual(gridstamp.place([[1, 2], [3, 4]], stamp="#", exclude=np.array([[True, True], [False, False]])).cost, 3)

    def test_a_file_name_is_never_a_flag(self):
        with tempfile.TemporaryDirectory() as folder:
            self.addCleanup(os.chdir, os.getcwd())
            os.chdir(folder)
            Path("--top $(no); é.csv").write_text("5,3\n")
            self.assertEqual(gridstamp.place("--top $(no); é.csv", stamp="#").cost, 3)


class Results(unittest.TestCase):
    def test_they_draw_themselves(self):
        self.assertTrue(gridstamp.place(VALLEY, **FLAT)._repr_png_().startswith(b"\x89PNG"))
        self.assertTrue(gridstamp.place(VALLEY, stamp=np.ones((2, 2), bool))._repr_png_().startswith(b"\x89PNG"))
        self.assertIn("<svg", gridstamp.solve(size=5)._repr_svg_())
        self.assertIn("<svg", gridstamp.generate(size=5, presses=3)[0]._repr_svg_())

    def test_a_changed_array_is_not_drawn(self):
        cells = np.array([[1, 2, 3]])
        sites = gridstamp.place(cells, stamp="#")
        cells[0, 0] = 9
        self.assertIsNone(sites._repr_png_())

    def test_what_does_not_apply_is_none(self):
        answer = gridstamp.solve("10")
        self.assertEqual((answer.status, answer.presses), ("impossible", None))
        self.assertFalse(hasattr(answer, "preses"))

    def test_they_can_be_pickled(self):
        sites = gridstamp.place(VALLEY, within=PARCELS, each=True, **FLAT)
        self.assertEqual(pickle.loads(pickle.dumps(sites)), sites)
        self.assertEqual(len(sites[1].__geo_interface__["features"]), 3)

    def test_huge_counts_are_numbers(self):
        self.assertEqual(gridstamp.analyze(size=130, stamp="##", edge="inside", turn="rotate").solution_count, 2 ** 129 ** 2)


class Puzzles(unittest.TestCase):
    def test_an_answer_replays(self):
        board = np.ma.masked_equal([[1, 2, 9], [0, 1, 1]], 9)
        rules = {"colors": 3, "costs": np.arange(1, 7).reshape(2, 3), "target": [[None, 0, None], [0, 0, 1]]}
        self.assertTrue(gridstamp.apply(board, answer=gridstamp.solve(board, **rules), **rules).solved)
        self.assertEqual(gridstamp.apply(np.zeros((1, 3), bool), press=[(0, 0), (0, 1)]).board, [[0, 0, 1]])

    def test_a_graph_with_any_nodes(self):
        answer = gridstamp.solve(networkx.grid_2d_graph(5, 5))
        self.assertEqual(answer.presses, 15)
        self.assertTrue(gridstamp.apply(size=5, press=[move.node for move in answer.moves]).solved)
        self.assertEqual(gridstamp.analyze(graph=networkx.petersen_graph()).cells, 10)

    def test_values_by_node(self):
        path = networkx.path_graph(3)
        self.assertEqual([move.node for move in gridstamp.solve(pandas.Series({2: 1, 1: 1, 0: 0}), graph=path).moves], [2])
        self.assertEqual(gridstamp.solve({}, graph=path, target={1: 1, 2: 1}, costs={2: 7}).cost, 7)
        answers = gridstamp.solve([path, networkx.path_graph("abc")], batch=True)
        self.assertEqual([move.node for answer in answers for move in answer.moves], [1, "b"])

    def test_text_of_any_length(self):
        self.assertEqual(gridstamp.solve("/".join(["1" * 400] * 400)), gridstamp.solve(size=400))
        self.assertEqual(gridstamp.solve("..xx/x.xx", target=["0011", "1011"]).presses, 0)

    def test_a_wiring(self):
        wiring = {"counters": True, "start": [0], "goal": [6], "buttons": [{"cells": [0, 0]}]}
        self.assertEqual(gridstamp.solve(puzzle=wiring).presses, 3)


class Messages(unittest.TestCase):
    def refusal(self, job, *inputs, **options):
        with self.assertRaises(gridstamp.Refusal) as raised:
            job(*inputs, **options)
        return raised.exception

    def test_a_refusal_has_its_option(self):
        self.assertEqual(self.refusal(gridstamp.solve, size=5, colors=1).option, "colors")
        self.assertEqual(self.refusal(gridstamp.solve, size=5, time_limit="soon").option, "time_limit")
        self.assertEqual(self.refusal(gridstamp.place, [[1]], stamp="#", topp=1).option, "topp")
        self.assertRegex(str(self.refusal(gridstamp.place, [[5, -9999]], stamp="#")), "nodata='none'")
        self.assertNotIn(tempfile.gettempdir(), str(self.refusal(gridstamp.solve, [[1, 7]])))

    def test_a_notice_is_a_warning(self):
        with self.assertWarnsRegex(gridstamp.Notice, "angle="):
            gridstamp.place(VALLEY, stamp="rect:44x44m")
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            gridstamp.place([[1]], stamp="#")

    def test_an_interrupt_keeps_the_best_so_far(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with SIGINT ignored
        heard = []

        def interrupt_once(progress):
            if "best" in progress and not heard:
                heard.append(progress)
                signal.raise_signal(signal.SIGINT)

        with self.assertRaises(KeyboardInterrupt) as raised:
            gridstamp.solve(size=159, time_limit=0, progress=interrupt_once)
        best = raised.exception.result
        self.assertEqual((best.status, best.stopped), ("feasible", "interrupt"))
        self.assertLessEqual(best.cost, heard[0]["best"])


if __name__ == "__main__":
    unittest.main()
