int tax(int cents);
