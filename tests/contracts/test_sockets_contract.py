import pytest

from tests.contracts import refusal


@pytest.mark.moto_differs("it has no sockets, and makes up a connection for any id")
def test_a_connection_that_is_not_open_is_gone(aws):
    sockets = aws.client("apigatewaymanagementapi")
    with refusal("GoneException"):
        sockets.post_to_connection(ConnectionId="closed", Data=b"{}")
    with refusal("GoneException"):
        sockets.delete_connection(ConnectionId="closed")
