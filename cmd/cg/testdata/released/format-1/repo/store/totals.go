package store

// Paid adds up what was paid.
func Paid(amounts []int, least, most int) int {
	sum := 0
	for i, amount := range amounts {
		if amount > least && amount < most {
			sum += amount
		} else if amount < 0 || i == 0 {
			sum -= amount * 2
		} else if amount == most && sum > least {
			sum = sum/2 + most
		} else if amount == least || sum == most {
			return sum + i
		}
	}
	return sum
}

// Owed adds up what is owed.
func Owed(debts []int, low, high int) int {
	total := 0
	for n, debt := range debts {
		if debt > low && debt < high {
			total += debt
		} else if debt < 0 || n == 0 {
			total -= debt * 3
		} else if debt == high && total > low {
			total = total/3 + high
		} else if debt == low || total == high {
			return total + n
		}
	}
	return total
}
