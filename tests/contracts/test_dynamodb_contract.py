import os
import uuid

import pytest

from tests.contracts import refusal

ONE = {":one": {"N": "1"}}


class Partition:
    """A new partition of the site's table, whose index `rankings` sorts by `points`."""

    def __init__(self, db):
        self.db, self.table, self.id = db, os.environ["SITE_TABLE"], {"S": uuid.uuid4().hex}

    def key(self, name):
        return {"pk": self.id, "sk": {"S": name}}

    def at(self, name, **params):
        return {"TableName": self.table, "Key": self.key(name), **params}

    def new(self, name, **attributes):
        return {"TableName": self.table, "Item": {**self.key(name), **attributes}}

    def put(self, name, **attributes):
        self.db.put_item(**self.new(name, **attributes))

    def rank(self, name, points):
        self.put(name, ranking=self.id, points={"N": str(points)})

    def get(self, name):
        return self.db.get_item(**self.at(name, ConsistentRead=True)).get("Item")

    def pages(self, condition="pk = :id", values=None, **params):
        return list(
            self.db.get_paginator("query").paginate(
                TableName=self.table,
                KeyConditionExpression=condition,
                ExpressionAttributeValues={":id": self.id, **(values or {})},
                **params,
            )
        )

    def names(self, *arguments, **params):
        pages = self.pages(*arguments, **params)
        return [item["sk"]["S"] for page in pages for item in page["Items"]]


@pytest.fixture
def db(aws):
    return aws.client("dynamodb")


@pytest.fixture
def items(db):
    return Partition(db)


def test_every_type_comes_back_as_it_went_in(items):
    attributes = {
        "text": {"S": "Île"},
        "number": {"N": "-12.5"},
        "packed": {"B": b"\x00\xff"},
        "set": {"SS": ["a"]},
        "nested": {"M": {"list": {"L": [{"BOOL": False}, {"NULL": True}, {"S": ""}]}}},
    }
    items.put("a", **attributes)
    assert (items.get("a"), items.get("b")) == ({**items.key("a"), **attributes}, None)


def test_an_update_makes_its_item_and_counts(db, items):
    add = items.at("a", UpdateExpression="ADD hits :one", ExpressionAttributeValues=ONE)
    db.update_item(**add)
    assert db.update_item(**add, ReturnValues="ALL_NEW")["Attributes"]["hits"] == {"N": "2"}


def test_a_failed_condition_changes_nothing_and_shows_the_item(db, items):
    items.put("a", hits={"N": "1"})
    with refusal("ConditionalCheckFailedException") as caught:
        db.put_item(
            **items.new("a"),
            ConditionExpression="attribute_not_exists(pk)",
            ReturnValuesOnConditionCheckFailure="ALL_OLD",
        )
    assert caught.value.response["Item"]["hits"] == items.get("a")["hits"] == {"N": "1"}


def test_a_transaction_is_all_or_nothing_and_says_which_part_failed(db, items):
    items.put("old")
    writes = [
        {"Put": items.new("new")},
        {"Delete": items.at("old")},
        {"ConditionCheck": items.at("gate", ConditionExpression="attribute_exists(pk)")},
    ]
    with refusal("TransactionCanceledException") as caught:
        db.transact_write_items(TransactItems=writes)
    reasons = [reason["Code"] for reason in caught.value.response["CancellationReasons"]]
    assert (reasons, items.names()) == (["None", "None", "ConditionalCheckFailed"], ["old"])
    items.put("gate")
    db.transact_write_items(TransactItems=writes)
    assert items.names() == ["gate", "new"]


def test_a_transaction_names_an_item_once(db, items):
    with refusal("ValidationException"):
        db.transact_write_items(TransactItems=[{"Put": items.new("a")}, {"Delete": items.at("a")}])
    assert items.get("a") is None


def test_a_batch_read_leaves_out_what_is_missing(db, items):
    items.put("a")
    answer = db.batch_get_item(RequestItems={items.table: {"Keys": list(map(items.key, "ab"))}})
    assert (answer["Responses"], answer["UnprocessedKeys"]) == ({items.table: [items.key("a")]}, {})


@pytest.mark.moto_differs("it takes any number")
def test_a_batch_write_has_25_items_at_most(db, items):
    puts = [{"PutRequest": {"Item": items.key(str(number))}} for number in range(26)]
    with refusal("ValidationException"):
        db.batch_write_item(RequestItems={items.table: puts})
    assert db.batch_write_item(RequestItems={items.table: puts[1:]})["UnprocessedItems"] == {}
    assert len(items.names()) == 25


def test_a_query_pages_in_the_order_of_the_bytes_both_ways(items):
    for name in ("m#é", "m#a", "m#Z", "m#10", "m#9", "n"):
        items.put(name)
    query = "pk = :id AND begins_with(sk, :start)", {":start": {"S": "m#"}}
    ordered = ["m#10", "m#9", "m#Z", "m#a", "m#é"]
    assert items.names(*query, Limit=2) == ordered
    assert items.names(*query, Limit=2, ScanIndexForward=False) == ordered[::-1]


@pytest.mark.moto_differs("it looks ahead, and gives no key after the last item")
def test_a_full_page_has_a_key_to_go_on_from_even_if_it_is_the_last(items):
    items.put("a")
    assert [page["Count"] for page in items.pages(Limit=1)] == [1, 0]


def test_a_limit_counts_items_before_the_filter(items):
    items.put("a")
    items.put("b")
    items.put("c", hits={"N": "1"})
    pages = items.pages(values=ONE, FilterExpression="hits = :one", Limit=2)
    assert [(page["ScannedCount"], page["Count"]) for page in pages] == [(2, 0), (1, 1)]


def test_an_index_is_sparse_sorts_numbers_and_follows_changes(db, items):
    for name, points in {"a": 100, "b": 9, "c": -1, "d": 50}.items():
        items.rank(name, points)
    items.put("unranked")
    db.update_item(**items.at("d", UpdateExpression="REMOVE points"))
    assert items.names("ranking = :id", IndexName="rankings", Limit=2) == ["c", "b", "a"]
    assert items.names("ranking = :id AND points > :one", ONE, IndexName="rankings") == ["b", "a"]


def test_an_index_of_keys_shows_nothing_else(items):
    items.put("a", ranking=items.id, points={"N": "1"}, secret={"S": "hidden"})
    [page] = items.pages("ranking = :id", IndexName="rankings")
    assert [sorted(item) for item in page["Items"]] == [["pk", "points", "ranking", "sk"]]


@pytest.mark.parametrize(
    ("name", "attributes"),
    [
        pytest.param("", {}, id="an empty key"),
        pytest.param("k" * 1025, {}, id="a long key"),
        pytest.param("a", {"data": {"B": bytes(410_000)}}, id="over 400 KB"),
        pytest.param("a", {"tags": {"SS": []}}, id="an empty set"),
        pytest.param(
            "a",
            {"ranking": {"S": "r"}, "points": {"S": "1"}},
            id="a mistyped index key",
            marks=pytest.mark.moto_differs("it does not check the type of an index's key"),
        ),
    ],
)
def test_a_bad_item_is_refused(items, name, attributes):
    with refusal("ValidationException"):
        items.put(name, **attributes)
    assert items.names() == []


def test_a_reserved_word_is_refused(db, items):
    with refusal("ValidationException"):
        db.put_item(**items.new("a"), ConditionExpression="attribute_not_exists(status)")


@pytest.mark.moto_differs("its PutItem does not look for unused values")
def test_an_unused_value_is_refused(db, items):
    condition = {"ConditionExpression": "attribute_not_exists(pk)"}
    with refusal("ValidationException"):
        db.put_item(**items.new("a"), **condition, ExpressionAttributeValues=ONE)
