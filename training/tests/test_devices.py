from measure import PAD, Bench


def test_other_devices_cost_little(data):
    bench = Bench(data / "svc2004-task2", rounds=3)
    plain = bench.rates("tablet", "tablet")
    for devices in [("tablet", PAD), (PAD, PAD), ("tablet", "no pressure"), ("tablet", "tilt of 20°")]:
        rates = bench.rates(*devices)
        assert rates["eer"] <= plain["eer"] + 2, devices
        assert rates["skilled"] <= plain["skilled"] + (2 if devices == (PAD, PAD) else 0.5), devices
