"""Makes the rasters in this folder with rasterio. Their values are generated: see pattern in read_test.go."""
import struct
from pathlib import Path

import numpy as np
import rasterio
from rasterio.enums import Resampling
from rasterio.transform import Affine

WIDTH, HEIGHT = 37, 21
DEGREES = dict(crs="EPSG:4326", transform=Affine(0.5, 0, 10, 0, -0.25, 50))
TILES = dict(tiled=True, blockxsize=16, blockysize=16)


def pattern(dtype, bands=2, modulus=101):
    band, y, x = np.indices((bands, HEIGHT, WIDTH))
    values = (x * x + 7 * y + 31 * band) % modulus
    kind = np.dtype(dtype).kind
    return (values if kind == "u" else values - 50 if kind == "i" else (values - 50) / 4).astype(dtype)


def write(name, values, then=lambda raster: None, **options):
    shape = dict(count=len(values), height=HEIGHT, width=WIDTH, dtype=values.dtype)
    with rasterio.open(name + ".tif", "w", driver="GTiff", **shape, **(DEGREES | options)) as raster:
        raster.write(values)
        then(raster)


write("plain-uint8", pattern("uint8"), blockysize=4)
write("plain-int16-big-endian", pattern("int16"), endianness="big", interleave="band", **TILES)
write("packbits-int8", pattern("int8"), compress="packbits", blockysize=8)
write("lzw-uint16-predictor-big-endian", pattern("uint16"), compress="lzw", predictor=2, endianness="big", **TILES)
write("lzw-float32-predictor2", pattern("float32"), compress="lzw", predictor=2)
write("deflate-int32-predictor", pattern("int32"), compress="deflate", predictor=2, interleave="band", blockysize=5)
write("deflate-uint32-bigtiff", pattern("uint32"), compress="deflate", bigtiff="yes", **TILES)
write("deflate-float64-predictor3", pattern("float64"), compress="deflate", predictor=3, **TILES)
write("deflate-float16", pattern("float16").view("uint16"), compress="deflate")
half = Path("deflate-float16.tif")  # rasterio has no such type, so its SampleFormat is changed from 1 to 3
half.write_bytes(half.read_bytes().replace(*(struct.pack("<HHIHH", 339, 3, 2, f, f) for f in (1, 3))))
write("deflate-uint12", pattern("uint16"), compress="deflate", nbits=12, **TILES)
write("deflate-uint7", pattern("uint8"), compress="deflate", nbits=7)
write("zstd-int64-predictor", pattern("int64"), compress="zstd", predictor=2)
write("zstd-float32-overviews", pattern("float32"), lambda r: r.build_overviews([2], Resampling.nearest),
      compress="zstd", predictor=3, **TILES)

one = pattern("uint8", 1)
small = dict(compress="deflate")
holed = pattern("int16", 1)
holed[:, :16, 16:32] = -99


def pack(raster):
    raster.scales, raster.offsets, raster.units = [0.5], [100], ["m"]
    raster.descriptions = ["Höhe <a&b>"]


write("sparse-scaled", holed, pack, nodata=-99, sparse_ok=True, **TILES, **small)
with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
    write("masked", one, lambda r: r.write_mask(one[0] >= 10), **small)
write("alpha", np.concatenate([one, 255 * (one >= 10).astype("uint8")]), alpha="yes", **small)
write("infrared", pattern("uint8", 4), **small)
write("point", one, lambda r: r.update_tags(AREA_OR_POINT="Point"), **small)
write("south-up", one, transform=Affine(0.5, 0, 10, 0, 0.25, 50), **small)
write("rotated", one, crs="EPSG:32632", transform=Affine(30, 5, 600000, 5, -30, 5000000), **small)
write("feet", one, crs="EPSG:2263", transform=Affine(100, 0, 980000, 0, -100, 200000), **small)
write("palette", pattern("uint8", 1, 4), lambda r: r.write_colormap(1, {1: (255, 0, 0), 2: (0, 0, 0), 3: (0, 9, 200)}),
      nodata=0, **small)
write("jpeg", one, compress="jpeg")
