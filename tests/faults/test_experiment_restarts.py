from tests.support.site import gasite, wait_for

DESIGN = {"repeats": 3, "generations": 1500, "seed": 2}


def test_after_kill_9_an_experiment_resumes_unaided_with_the_same_numbers(own_site):
    visitor = own_site.serve().visitor()
    address = visitor.submit("/experiments/", problem="lines", vary="joints", values="2,9", **DESIGN).headers[
        "Location"
    ]

    def rows():
        return visitor.get(f"{address}runs.csv").text.splitlines()

    wait_for(lambda: len(rows()) > 1)
    own_site.kill()
    own_site.serve()
    wait_for(lambda: len(rows()) == 7, interval=0.2)
    options = [f"--{name}={value}" for name, value in DESIGN.items()]
    assert rows() == gasite("experiment", "lines", "--vary=joints=2,9", *options, "--csv").stdout.splitlines()
    assert "Traceback" not in own_site.log
