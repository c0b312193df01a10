"""S3: what a new bucket has, its configurations kept whole, the rules between them, its owner and region, directory buckets."""

from moto.s3.urls import url_paths

from .handler import Handler


def apply():
    url_paths.update({path: getattr(Handler, dispatch.__name__) for path, dispatch in url_paths.items()})
