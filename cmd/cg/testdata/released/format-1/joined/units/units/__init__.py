from units._meter import open_meter as connect
