"""DynamoDB: where moto as it comes falls short, and the store that replaces its own."""

import gc
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from botocore.exceptions import ClientError
from moto.dynamodb import comparisons
from moto.dynamodb.models import dynamo_type

from hegemon_service.platform.aws import client


@pytest.fixture
def db(toy):
    return client("dynamodb")


def key(pk, sk="-"):
    return {"pk": {"S": pk}, "sk": {"S": sk}}


def put(db, pk, sk="-", **attributes):
    db.put_item(TableName="Things", Item={**key(pk, sk), **attributes})


def get(db, pk, sk="-"):
    return db.get_item(TableName="Things", Key=key(pk, sk)).get("Item")


def records(toy):
    return toy.stream_readers[0].pending()


def pages(db, **query):
    while True:
        page = db.query(TableName="Things", **query)
        yield page
        if "LastEvaluatedKey" not in page:
            return
        query["ExclusiveStartKey"] = page["LastEvaluatedKey"]


def test_every_type_comes_back_as_it_went_in(db):
    attributes = {
        "B": {"B": b"\x00\xff"},
        "nested": {"M": {"BS": {"L": [{"B": b"\x01"}, {"N": "1.5"}, {"NULL": True}]}}},
        "sets": {"L": [{"SS": ["é"]}, {"NS": ["1"]}, {"BS": [b"\x02"]}, {"BOOL": False}]},
    }
    put(db, "a", **attributes)
    db.update_item(TableName="Things", Key=key("a"), UpdateExpression="REMOVE nothing")
    assert get(db, "a") == {**key("a"), **attributes}


@pytest.mark.parametrize(
    ("before", "expression", "value", "after"),
    [
        ({"SS": ["a"]}, "ADD v :v", {"SS": ["b"]}, {"SS": ["a", "b"]}),
        ({"SS": ["a", "b"]}, "DELETE v :v", {"SS": ["a"]}, {"SS": ["b"]}),
        ({"N": "1"}, "ADD v :v", {"N": "2"}, {"N": "3"}),
        ({"L": [{"N": "1"}]}, "SET v[0] = :v", {"N": "2"}, {"L": [{"N": "2"}]}),
        ({"L": []}, "SET v = list_append(v, :v)", {"L": [{"N": "2"}]}, {"L": [{"N": "2"}]}),
        (
            {"M": {"s": {"NS": ["1"]}}},
            "ADD v.s :v",
            {"NS": ["2"]},
            {"M": {"s": {"NS": ["1", "2"]}}},
        ),
    ],
)
def test_a_change_inside_a_value_is_kept_and_streamed(toy, db, before, expression, value, after):
    put(db, "a", v=before)
    db.update_item(
        TableName="Things",
        Key=key("a"),
        UpdateExpression=expression,
        ExpressionAttributeValues={":v": value},
    )
    assert get(db, "a")["v"] == after
    change = records(toy)[-1]["dynamodb"]
    assert (change["OldImage"]["v"], change["NewImage"]["v"]) == (before, after)


def test_each_condition_of_a_call_is_parsed_once_with_its_own_values(db, monkeypatch):
    def write(name, seen):
        condition = {"ConditionExpression": "n = :n", "ExpressionAttributeValues": {":n": seen}}
        return {"Put": {"TableName": "Things", "Item": key(name), **condition}}

    put(db, "a", n={"N": "1"})
    put(db, "b", n={"N": "2"})
    parser, parsed = comparisons.ConditionExpressionParser, []
    lex = parser._lex_condition_expression
    monkeypatch.setattr(parser, lex.__name__, lambda self: parsed.append(self) or lex(self))
    db.transact_write_items(TransactItems=[write("a", {"N": "1"}), write("b", {"N": "2"})])
    assert len(parsed) == 2


def test_no_acknowledged_update_is_lost_under_threads(db):
    def increment(_):
        seen = get(db, "counter")["n"]
        try:
            db.put_item(
                TableName="Things",
                Item={**key("counter"), "n": {"N": str(int(seen["N"]) + 1)}},
                ConditionExpression="n = :seen",
                ExpressionAttributeValues={":seen": seen},
            )
        except db.exceptions.ConditionalCheckFailedException:
            return False
        return True

    put(db, "counter", n={"N": "0"})
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            outcomes = list(pool.map(increment, range(200)))
    finally:
        sys.setswitchinterval(interval)
    assert not all(outcomes), "no race took place"
    assert int(get(db, "counter")["n"]["N"]) == sum(outcomes)


def test_a_cancelled_transaction_leaves_no_item_and_no_stream_record(toy, db):
    put(db, "taken", n={"N": "1"})
    with pytest.raises(db.exceptions.TransactionCanceledException) as raised:
        db.transact_write_items(
            TransactItems=[
                {"Put": {"TableName": "Things", "Item": key("new")}},
                {
                    "Put": {
                        "TableName": "Things",
                        "Item": key("taken"),
                        "ConditionExpression": "attribute_not_exists(pk)",
                        "ReturnValuesOnConditionCheckFailure": "ALL_OLD",
                    }
                },
            ]
        )
    first, second = raised.value.response["CancellationReasons"]
    assert (first["Code"], second["Code"]) == ("None", "ConditionalCheckFailed")
    assert second["Item"]["n"] == {"N": "1"}
    assert get(db, "new") is None
    assert len(records(toy)) == 1


def test_a_transaction_copies_no_table(toy, db):
    evaluator = toy.dynamodb.load()
    check = {"TableName": "Things", "Key": key("a"), "ConditionExpression": "attribute_exists(pk)"}
    with pytest.raises(ClientError):
        db.transact_write_items(TransactItems=[{"ConditionCheck": check}])
    assert evaluator.dynamodb_backend.tables["Things"] is evaluator.tables["Things"]


def test_an_upsert_is_one_record_and_an_idle_write_is_none(toy, db):
    for _ in range(2):
        db.update_item(
            TableName="Things",
            Key=key("a"),
            UpdateExpression="SET n = :one",
            ExpressionAttributeValues={":one": {"N": "1"}},
        )
    [record] = records(toy)
    assert record["eventName"] == "INSERT"
    assert record["dynamodb"]["NewImage"]["n"] == {"N": "1"}


@pytest.mark.parametrize("forward", [True, False])
@pytest.mark.parametrize(
    ("condition", "wanted"),
    [
        ("", lambda weight: True),
        (" AND weight <= :a", lambda weight: weight <= -2),
        (" AND weight > :a", lambda weight: weight > -2),
        (" AND weight = :a", lambda weight: weight == -2),
        (" AND weight BETWEEN :a AND :b", lambda weight: -2 <= weight <= 10),
    ],
)
def test_an_index_pages_through_ties_in_order(db, condition, wanted, forward):
    chance = random.Random(1)
    weights = {f"t{n:02}": chance.choice([-11, -2, 0.5, 9, 10, 100]) for n in range(20)}
    for name, weight in weights.items():
        put(db, name, shelf={"S": "top"}, weight={"N": str(weight)}, secret={"S": "not a key"})
    put(db, "elsewhere", shelf={"S": "low"}, weight={"N": "-2"})
    put(db, "sparse", shelf={"S": "top"})
    values = {":s": {"S": "top"}, ":a": {"N": "-2"}, ":b": {"N": "10"}}
    found = pages(
        db,
        IndexName="shelves",
        KeyConditionExpression=f"shelf = :s{condition}",
        ExpressionAttributeValues={k: v for k, v in values.items() if k in f":s{condition}"},
        ScanIndexForward=forward,
        Limit=3,
    )
    items = [item for page in found for item in page["Items"]]
    expected = sorted(((w, n) for n, w in weights.items() if wanted(w)), reverse=not forward)
    assert [item["pk"]["S"] for item in items] == [name for _, name in expected]
    assert items[0].keys() == {"pk", "sk", "shelf", "weight"}


def test_an_index_follows_changes_and_deletes(db):
    def on(shelf):
        return db.query(
            TableName="Things",
            IndexName="shelves",
            KeyConditionExpression="shelf = :s",
            ExpressionAttributeValues={":s": {"S": shelf}},
        )["Count"]

    put(db, "a", shelf={"S": "top"}, weight={"N": "1"})
    put(db, "a", shelf={"S": "low"}, weight={"N": "1"})
    assert (on("top"), on("low")) == (0, 1)
    db.delete_item(TableName="Things", Key=key("a"))
    assert on("low") == 0


def test_a_limit_counts_items_before_the_filter_and_may_end_on_an_empty_page(db):
    for sk, n in [("a", 1), ("b#1", 0), ("b#\U0001f600", 1), ("c", 1)]:
        put(db, "p", sk, n={"N": str(n)})
    found = pages(
        db,
        KeyConditionExpression="pk = :p AND begins_with(sk, :b)",
        FilterExpression="n = :one",
        ExpressionAttributeValues={":p": {"S": "p"}, ":b": {"S": "b#"}, ":one": {"N": "1"}},
        Limit=2,
    )
    assert [(page["Count"], page["ScannedCount"]) for page in found] == [(1, 2), (0, 0)]


def test_a_page_ends_at_a_megabyte(db):
    for n in range(5):
        put(db, "p", str(n), data={"B": bytes(300_000)})
    found = pages(
        db, KeyConditionExpression="pk = :p", ExpressionAttributeValues={":p": {"S": "p"}}
    )
    assert [page["Count"] for page in found] == [4, 1]


def test_the_work_of_a_call_does_not_grow_with_the_table(toy, db):
    def steps_of_sqlite():
        steps = []
        toy.database._connection.set_progress_handler(lambda: steps.append(1), 1)
        put(db, "mine", shelf={"S": "top"}, weight={"N": "0"})
        db.delete_item(TableName="Things", Key=key("mine"))
        for index, condition in [({}, "pk = :v"), ({"IndexName": "shelves"}, "shelf = :v")]:
            values = {":v": {"S": "top"}}
            query = {"KeyConditionExpression": condition, "ExpressionAttributeValues": values}
            found = pages(db, **index, **query, Limit=2, ScanIndexForward=False)
            next(found), next(found)
        toy.database._connection.set_progress_handler(None, 1)
        return len(steps)

    def fill(numbers):
        for n in numbers:
            item = {**key("top", f"{n:04}"), "shelf": {"S": "top"}, "weight": {"N": str(n)}}
            toy.dynamodb.stores["Things"].change(None, item)

    fill(range(10))
    small = steps_of_sqlite()
    fill(range(10, 1000))
    assert steps_of_sqlite() <= small * 1.1


def test_no_item_stays_in_memory(db):
    def alive():
        gc.collect()
        return sum(type(thing) is dynamo_type.Item for thing in gc.get_objects())

    put(db, "first")
    before = alive()
    for n in range(20):
        put(db, str(n))
    assert alive() <= before


def test_items_expire_by_real_time_and_tell_the_stream(toy, db):
    put(db, "old", expires={"N": str(toy.now + 10)})
    put(db, "new", expires={"N": str(toy.now + 100)})
    toy.advance(1000, fire=False)
    toy.pass_real_time(11)
    toy.expire()
    assert [item["pk"]["S"] for item in db.scan(TableName="Things")["Items"]] == ["new"]
    assert records(toy)[-1]["userIdentity"]["type"] == "Service"


PUT = {"TableName": "Things", "Item": key("a")}
QUERY = {
    "TableName": "Things",
    "KeyConditionExpression": "pk = :p",
    "ExpressionAttributeValues": {":p": {"S": "p"}},
}


@pytest.mark.parametrize(
    ("operation", "params"),
    [
        ("put_item", {**PUT, "Item": {**key("a"), "shelf": {"S": "x"}, "weight": {"S": "heavy"}}}),
        ("put_item", {**PUT, "Item": {**key("a"), "data": {"B": bytes(410_000)}}}),
        ("put_item", {**PUT, "Item": key("")}),
        ("put_item", {**PUT, "Item": key("\ud800")}),
        ("put_item", {**PUT, "ConditionExpression": "attribute_exists(status)"}),
        ("put_item", {**PUT, "ConditionExpression": "a = = b"}),
        ("get_item", {"TableName": "Things", "Key": {"pk": {"S": "a"}}}),
        ("get_item", {"TableName": "Things", "Key": key("a", "b" * 1025)}),
        ("query", {**QUERY, "ExclusiveStartKey": key("another")}),
        ("query", {**QUERY, "ExclusiveStartKey": {"pk": {"S": "p"}}}),
        ("query", {**QUERY, "ExpressionAttributeValues": {":p": {"S": "p"}, ":q": {"S": "q"}}}),
        ("transact_write_items", {"TransactItems": [{"Put": PUT}, {"Put": PUT}]}),
    ],
)
def test_what_dynamodb_refuses_is_refused(toy, db, operation, params):
    with pytest.raises(ClientError, match="ValidationException"):
        getattr(db, operation)(**params)
    assert toy.items("Things") == []
