package org.example.units;

public class Scale {
    public static int round(double x) { return (int) x; }
    public static int round(double x, int digits) { return digits; }
}
