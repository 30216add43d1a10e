import networkx

from tests.planning.drawn import finder


def test_edges_have_feet_and_a_kind():
    graph = finder("...~", "0120").to_networkx()
    assert list(graph) == ["A1", "B1", "C1", "D1"]
    assert graph.edges["A1", "B1"] == {"weight": 10, "feet": 10, "kind": "uphill"}
    assert graph.edges["C1", "D1"] == {"weight": 30, "feet": 30, "kind": "cliff"}


def test_a_running_jump_is_one_edge_from_its_run_up():
    graph = finder("...__.").to_networkx()
    assert graph.edges["A1", "F1"] == {"weight": 25, "feet": 25, "kind": "jump"}


def test_an_edge_with_a_roll_is_shown_but_not_taken():
    graph = finder(".b", more="[legend]\nb: beam, balance 12").to_networkx()
    edge = graph.edges["A1", "B1"]
    assert (edge["check"], edge["chance"], edge["feet"]) == ("Acrobatics DC 12", 0.45, 5)
    assert networkx.dijkstra_path_length(graph, "A1", "B1") == float("inf")


def test_alternating_diagonals_are_states():
    graph = finder("... ... ...", diagonals="alternating").to_networkx()
    assert networkx.dijkstra_path(graph, "A1", "C3")[0] == "A1"
    assert graph.edges["A1", "B2 (odd diagonal)"]["weight"] == 5
    assert graph.edges["B2 (odd diagonal)", "C3"]["weight"] == 10
