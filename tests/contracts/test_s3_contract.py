import io
import os
import uuid

import pytest

from tests.contracts import refusal


@pytest.fixture
def s3(aws):
    return aws.client("s3")


@pytest.fixture
def place(aws):
    return {"Bucket": os.environ["EXPORTS_BUCKET"], "Key": f"{uuid.uuid4()}/Île 1.json"}


def test_a_file_comes_back_with_its_headers(s3, place):
    headers = {"ContentType": "application/json", "ContentDisposition": 'attachment; filename="a"'}
    s3.put_object(**place, Body=io.BytesIO(b"\x00\xff{}"), **headers)
    assert s3.get_object(**place)["Body"].read() == b"\x00\xff{}"
    assert s3.head_object(**place).items() >= {**headers, "ContentLength": 4}.items()


def test_a_second_put_replaces_the_body_and_the_headers(s3, place):
    s3.put_object(**place, Body=b"old", CacheControl="no-store")
    s3.put_object(**place, Body="né")
    stored = s3.get_object(**place)
    assert (stored["Body"].read(), stored.get("CacheControl")) == ("né".encode(), None)


def test_a_deleted_file_is_missing_and_can_be_deleted_again(s3, place):
    s3.put_object(**place, Body=b"a")
    s3.delete_object(**place)
    s3.delete_object(**place)
    with refusal("NoSuchKey"):
        s3.get_object(**place)
    with refusal("404"):  # the answer to HEAD has no body that could hold a code
        s3.head_object(**place)


def test_a_list_is_paged_in_the_order_of_the_keys(s3, place):
    bucket, prefix = place["Bucket"], place["Key"]
    for key in (f"{prefix}b", f"{prefix}B", f"{prefix}a", f"other{prefix}"):
        s3.put_object(Bucket=bucket, Key=key, Body=b"abc")
    pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=prefix, MaxKeys=2)
    listed = [[(file["Key"][-1], file["Size"]) for file in page["Contents"]] for page in pages]
    assert listed == [[("B", 3), ("a", 3)], [("b", 3)]]


def test_an_empty_list_has_no_contents(s3, place):
    answer = s3.list_objects_v2(Bucket=place["Bucket"], Prefix=place["Key"])
    assert (answer["KeyCount"], "Contents" in answer) == (0, False)


def test_an_unknown_bucket_is_refused(s3):
    with refusal("NoSuchBucket"):
        s3.put_object(Bucket="no-such-bucket", Key="a", Body=b"a")
