import { check } from './support';

check(
  "HEEx's code and components are no words",
  'a.html.heex',
  `<p>{label(f, :fee, gettext("Firing fee"))} {text_input(f, :fee, class: "wide input")}</p>
<.link navigate={path(@conn, %{to: 1})} :if={@count > 1}>Go back home</.link>`,
  ['1-2 doc [] Firing fee …\nGo back home'],
);

const XIB = `<!--Oven Controller Scene-->
<buttonCell type="check" title="Keep the fan or vent on"/>
<textFieldCell title="Table View Cell"/>
<string key="toolTip">Stops at dawn</string>`;
check("Xcode's labels", 'Base.lproj/Oven.xib', XIB, [
  '2-2 message [] Keep the fan or vent on',
  '4-4 message [] Stops at dawn',
]);
check('but not their translations', 'de.lproj/Oven.storyboard', XIB, []);
check("Qt's labels", 'a.ui', '<string>Sa&amp;ve %1 firings</string>\n<string notr="true">Not for people</string>', [
  '1-1 message [] Save … firings',
]);
check("GTK's labels", 'a.ui', '<property name="label" translatable="yes">_Warm the oven</property>', [
  '1-1 message [] Warm the oven',
]);
check("XAML's labels", 'a.xaml', '<Button Content="Warm the oven" ToolTip="{Binding Oven Tip}"/>', [
  '1-1 message [] Warm the oven',
]);
check("Android's labels", 'res/layout/a.xml', '<Button android:text="Warm the oven" android:hint="@string/warm"/>', [
  '1-1 message [] Warm the oven',
]);
check(
  "Android's permissions",
  'AndroidManifest.xml',
  '<uses-permission android:name="android.permission.WAKE_LOCK"/>\n<!-- <uses-permission android:name="a.CAMERA"/> -->',
  ['1-1 symbol [WAKE_LOCK] uses-permission android.permission.WAKE_LOCK'],
);
check(
  "a dashboard's panels",
  'a.json',
  '{"title": "Ovens", "panels": [{"title": "Heat lost"},\n{"title": "Gas", "description": "What a firing burns."}]}',
  ['1-1 message [Ovens] Heat lost', '2-2 comment [panels > Gas] What a firing burns.'],
);
