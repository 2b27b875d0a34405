import 'package:get_it/get_it.dart';

class CartRepository {}

void setUp() {
  GetIt.instance.registerSingleton<CartRepository>(CartRepository());
}
